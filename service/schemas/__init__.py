"""The one place where outside data becomes typed objects. The same schemas make up the OpenAPI file."""
