"""Running torch within the threads that the user's shell allows."""

import os


def heed_thread_limit() -> None:
    """Under OMP_THREAD_LIMIT, torch leaves undone the share of threads that it does not get, and says nothing."""
    import torch

    if (limit := os.environ.get("OMP_THREAD_LIMIT", "")).isdigit() and 0 < int(limit) < torch.get_num_threads():
        torch.set_num_threads(int(limit))
