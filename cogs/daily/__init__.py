"""The daily: the same few deals for everyone, with its boards and its reminder."""
