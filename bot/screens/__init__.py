"""A view in, a message out; the kit that games build their panels from; card art and pictures."""
