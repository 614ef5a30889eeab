-- The rows of orders.csv as a table.
CREATE TABLE orders (
  order_id integer,
  customer varchar(100),
  status varchar(20),
  amount decimal(10, 2),
  loaded_at timestamp
);

INSERT INTO orders VALUES
  (1001, 'Northside Bakery', 'placed', 120.00, '2026-03-01 06:00:00'),
  (1002, 'Harbour Cycles', 'placed', 89.50, '2026-03-01 06:00:00'),
  (1003, 'Pine, Oak & Co', 'placed', 410.00, '2026-03-01 06:00:00'),
  (1001, 'Northside Bakery', 'shipped', 120.00, '2026-03-02 06:00:00'),
  (1004, 'Lantern Books', 'placed', 35.20, '2026-03-02 06:00:00'),
  (1004, 'Lantern Books', 'placed', 35.20, '2026-03-02 06:00:00'),
  (1003, 'Pine, Oak & Co', 'amended', 395.00, '2026-03-03 06:00:00'),
  (1001, 'Northside Bakery', 'delivered', 120.00, '2026-03-04 06:00:00'),
  (1005, 'Tidewater Tools', 'placed', 64.99, '2026-03-04 06:00:00'),
  (1002, 'Harbour Cycles', 'draft', 89.50, '2026-02-28 06:00:00');
