"""The latest load of each order, from PySpark.

spark-submit --jars spark/target/keepone-spark.jar examples/latest_orders.py
"""

from pathlib import Path

from pyspark.sql import DataFrame, SparkSession

spark = SparkSession.builder.getOrCreate()
orders = spark.read.csv(
    str(Path(__file__).with_name("orders.csv")),
    header=True,
    schema="order_id INT, customer STRING, status STRING, amount DECIMAL(8, 2), loaded_at TIMESTAMP",
)

rule = spark._jvm.dev.keepone.cli.RuleArguments.deduplicator(["-k", "order_id", "--max", "loaded_at"])
result = rule.apply(orders._jdf)

DataFrame(result.survivors(), spark).show()
summary = result.summary()
print(f"kept {summary.rowsKept()} of {summary.rowsRead()} rows")
