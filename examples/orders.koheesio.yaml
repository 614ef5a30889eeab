columns: [order_id]
sort_columns: [loaded_at]
