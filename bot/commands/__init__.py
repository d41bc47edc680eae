"""What every feature's commands and taps are built with."""
