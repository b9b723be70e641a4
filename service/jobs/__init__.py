"""Where an operation runs.

`dispatcher` tries work inline and takes the rest to the `desk`. Behind the desk the `foreman` hands each order to a
`worker` process, and kills one that breaks its limits. A long run is `leased` from the database, and the `steward`
announces again any run that nobody holds. With a `broker`, runs are announced to other machines' desks.
"""
