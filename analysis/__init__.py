"""BiRank, comparison and communities."""
