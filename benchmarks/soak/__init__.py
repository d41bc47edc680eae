"""The real process under kills and a failing Discord. docs/faults.md gives the method."""
