import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_apart(coroutine):
    """Once a worker has started Playwright, its own thread has a running loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
