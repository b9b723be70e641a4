import pytest

from service.jobs.broker import Broker
from service.settings import Settings
from tests.support.databases import server_url


def test_a_task_that_ends_while_redis_is_away_frees_its_place(monkeypatch):
    url, redis = server_url("REDIS"), pytest.importorskip("redis")

    def away(*arguments, **options):
        raise redis.ConnectionError

    with Broker(Settings(broker_url=url))._celery.connection_for_read() as connection:
        queue = connection.SimpleQueue("a-queue-of-this-test")
        queue.channel.basic_qos(prefetch_count=1)
        queue.put("a run")
        message = queue.get_nowait()
        assert not queue.channel.qos.can_consume()
        with monkeypatch.context() as patch:
            patch.setattr(redis.connection.AbstractConnection, "send_packed_command", away)
            message.ack()
        assert queue.channel.qos.can_consume()
