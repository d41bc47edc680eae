"""The real process under kills and a failing Discord. docs/hosts/faults.md gives the method."""
