"""Each step of versehue timed beside the best outside way to do it. Run with `make bench`."""
