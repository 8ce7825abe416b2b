"""Small programs that mix the constructs whose constraints no instruction states."""
