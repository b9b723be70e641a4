"""HTTP: routes, errors, access and the OpenAPI file."""
