# The latest load of each order.
version: 1
key: [order_id]
order-by:
  - max: loaded_at
max-removed: 60%
