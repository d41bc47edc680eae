"""A view in, a Discord layout out. Layouts are plain data, cheap to compare and to send."""
