"""What a caller is shown. Whatever it says about a hand comes from a `View`."""
