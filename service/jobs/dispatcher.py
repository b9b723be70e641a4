"""Runs operations."""

from service.operations.calls import Call, Context, Operation, Reply


class Dispatcher:
    def __init__(self, context: Context) -> None:
        self.context = context

    def directly(self, operation: Operation, call: Call) -> Reply:
        """For work whose size does not depend on its input."""
        return operation(self.context, call)

    def perform(self, operation: Operation, call: Call) -> Reply:
        """For work that may be large."""
        return operation(self.context, call)
