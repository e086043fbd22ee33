"""Words to pictures: the sources, the cache, and the gate."""
