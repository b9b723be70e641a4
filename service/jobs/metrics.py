"""What is counted about jobs."""

from prometheus_client import Counter

WORK = Counter("pathmark_work", "Heavy operations, by where they were done: inline, worker or queue.", ["place"])
WORKERS_LOST = Counter("pathmark_workers_lost", "Workers that ended with work in hand: limit or died.", ["cause"])
