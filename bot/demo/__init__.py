"""The real bot on a simulated Discord, in the browser. It needs the `demo` extra."""
