"""Times keepone beside a plain row_number() window, from files to files, in one warm Spark application.

spark-submit --master 'local[*]' --driver-memory 6g --jars spark/target/keepone-spark.jar benchmark/spark.py DIR [CASE...]

The window is the one that Koheesio's RowNumberDedup runs. Inputs are generated in DIR, and reused.
"""

import argparse
import shutil
import statistics
import time
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession, Window
from pyspark.sql import functions as F

# Rows, the percentage of them that a rule on the key removes, and further columns.
CASES = {
    "narrow": (10_000_000, 21, 0),
    "wide": (1_000_000, 1, 53),
    "hot-key": (4_000_000, 50, 0),
    "mostly-copies": (4_000_000, 99, 0),
    "csv": (4_000_000, 21, 0),
}


def generate(spark, case, rows, path):
    _, percent, extra = CASES[case]
    keys = rows - rows * percent // 100
    repeated = "0" if case == "hot-key" else f"pmod(xxhash64(slot), {keys})"
    # Multiplying by a prime scatters the duplicates, and gives each row a time of its own.
    slots = spark.range(0, rows, 1, 8).selectExpr(f"id * 7368787 % {rows} AS slot")
    keyed = slots.selectExpr("slot", f"IF(slot < {keys}, slot, {repeated}) AS key")
    kinds = [
        "pmod(xxhash64(slot, {0}), 1000000)",
        "concat('code-', pmod(xxhash64(slot, {0}), 50))",
        "hex(pmod(xxhash64(slot, {0}), 1000000000000))",
    ]
    table = keyed.selectExpr(
        "100000000 + key * 15485863 % 900000000 AS order_id",
        "concat('Customer ', pmod(xxhash64(key, 1), 400)) AS customer",
        "concat('buyer', pmod(xxhash64(key, 2), 1000000), '@mail', pmod(key, 5), '.example.com') AS email",
        "concat('City ', pmod(xxhash64(slot, 3), 12)) AS city",
        "CAST(pmod(xxhash64(slot, 4), 100000) / 100 AS DECIMAL(8, 2)) AS amount",
        "elt(CAST(1 + pmod(xxhash64(slot, 5), 4) AS INT), 'new', 'paid', 'shipped', 'delivered') AS status",
        f"timestamp_seconds(1600000000 + slot * 32452843 % {rows}) AS updated_at",
        *[kinds[column % 3].format(10 + column) + f" AS field_{column}" for column in range(extra)],
    )
    write(table, path)


def read(spark, path):
    """CSV is read as text, which saves the window a pass to infer types. Its times sort rightly as text."""
    return spark.read.csv(path, header=True) if path.endswith(".csv") else spark.read.parquet(path)


def write(rows, path):
    if path.endswith(".csv"):
        rows.write.csv(path, header=True)
    else:
        rows.write.parquet(path)


# For each result: what the window keeps, keepone's further options, and the method that gives it.
RESULTS = {
    "survivors": (lambda ranked: ranked.filter("place = 1").drop("place"), [], "survivors"),
    "removed": (lambda ranked: ranked.filter("place > 1").drop("place"), [], "removed"),
    "all-rows": (lambda ranked: ranked, ["--rank-column", "place", "--all-rows"], "survivors"),
}


def window(spark, source, output, result):
    place = F.row_number().over(Window.partitionBy("order_id").orderBy(F.col("updated_at").desc()))
    write(RESULTS[result][0](read(spark, source).withColumn("place", place)), output)


def rule(spark, result):
    options = ["-k", "order_id", "--max", "updated_at", *RESULTS[result][1]]
    return spark._jvm.dev.keepone.cli.RuleArguments.deduplicator(options)


def library(rows, output, result):
    spark = rows.sparkSession
    write(DataFrame(getattr(rule(spark, result).apply(rows._jdf), RESULTS[result][2])(), spark), output)


def keepone(spark, source, output, result):
    if not source.endswith(".csv"):
        return library(read(spark, source), output, result)
    if result == "removed":
        raise SystemExit("On text, keepone writes the removed rows only beside the survivors.")
    # What the command line runs.
    jvm = spark._jvm
    engine = jvm.dev.keepone.spark.SparkEngine
    engine(spark._jsparkSession, rule(spark, result), jvm.dev.keepone.files.scan.ReadOptions.DEFAULT, {}).run(
        engine.From.Paths([source]), engine.To.Named(output + "/"), jvm.java.util.Optional.empty()
    )


def keepone_any_dataset(spark, source, output, result):
    rows = read(spark, source)
    # A union hides the files, as any join or aggregate before the rule would.
    library(rows.union(rows.limit(0)), output, result)


CONTENDERS = {
    "window": window,
    "keepone": keepone,
    "keepone-any-dataset": keepone_any_dataset,
    "copy": lambda spark, source, output, result: write(read(spark, source), output),
}


def shuffled_bytes(spark):
    context = spark.sparkContext._jsc.sc()
    context.listenerBus().waitUntilEmpty()
    executors = context.statusStore().executorList(False)
    return sum(executors.apply(index).totalShuffleWrite() for index in range(executors.size()))


def run(spark, name, source, output, result):
    shutil.rmtree(output, ignore_errors=True)
    before = shuffled_bytes(spark)
    start = time.perf_counter()
    CONTENDERS[name](spark, source, output, result)
    return time.perf_counter() - start, shuffled_bytes(spark) - before


def digest(spark, output):
    return tuple(read(spark, output).selectExpr("count(*)", "bit_xor(xxhash64(*))").head())


def race(spark, case, arguments):
    rows = int(CASES[case][0] * arguments.scale)
    extension = "csv" if case == "csv" else "parquet"
    source, warm_up = (str(arguments.data / f"{case}-{count}.{extension}") for count in (rows, rows // 10))
    for count, path in ((rows, source), (rows // 10, warm_up)):
        if not Path(path, "_SUCCESS").exists():
            generate(spark, case, count, path)
    if arguments.runs == 0:
        return
    output = str(arguments.data / f"output.{extension}")
    for name in arguments.tools:
        run(spark, name, warm_up, output, arguments.result)
    results = {name: [] for name in arguments.tools}
    digests = set()
    for round_number in range(arguments.runs):
        for name in arguments.tools:
            results[name].append(run(spark, name, source, output, arguments.result))
            if name != "copy" and round_number == 0:
                digests.add(digest(spark, output))
    shutil.rmtree(output)
    if len(digests) > 1:
        raise SystemExit(f"The results of {case} differ: {digests}")
    for name, runs in results.items():
        seconds = statistics.median(seconds for seconds, _ in runs)
        each = ", ".join(f"{seconds:.1f}" for seconds, _ in runs)
        print(f"| {case} | {name} | {seconds:.1f} s ({each}) | {runs[0][1] / 1e6:.0f} MB shuffled |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--runs", type=int, default=3, help="0 only generates the inputs")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the row counts")
    parser.add_argument("--tools", type=lambda names: names.split(","), default=list(CONTENDERS))
    parser.add_argument("--result", choices=RESULTS, default="survivors")
    arguments = parser.parse_args()
    spark = (
        SparkSession.builder.config("spark.ui.enabled", False)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
        .getOrCreate()
    )
    spark.sparkContext.setLogLevel("ERROR")
    for case in arguments.cases:
        race(spark, case, arguments)


main()
