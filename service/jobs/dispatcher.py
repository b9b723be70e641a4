"""Runs operations."""

from service.operations.calls import Call, Context, Operation, Reply, Then


class Dispatcher:
    def __init__(self, context: Context) -> None:
        self.context = context

    def directly(self, operation: Operation, call: Call) -> Reply:
        """For work whose size does not depend on its input."""
        reply = operation(self.context, call)
        return self.perform(reply.operation, reply.call) if isinstance(reply, Then) else reply

    def perform(self, operation: Operation, call: Call) -> Reply:
        """For work that may be large."""
        reply = operation(self.context, call)
        return self.perform(reply.operation, reply.call) if isinstance(reply, Then) else reply
