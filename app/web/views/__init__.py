"""What each view of the reading room shows, as plain values. All of it comes from `Study` and the dropped files."""
