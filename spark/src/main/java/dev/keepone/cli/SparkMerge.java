package dev.keepone.cli;

import dev.keepone.core.Rule;
import dev.keepone.core.Wording;
import dev.keepone.core.sql.TableName;
import dev.keepone.spark.Merge;
import dev.keepone.spark.SparkEngine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code keepone merge} on Spark. */
@Command(
        name = "merge",
        description = {
            "Deduplicate a batch, and merge it into an Iceberg table.",
            "Adds new keys, and replaces a row only with one that beats it, so a second run changes nothing."
        })
final class SparkMerge extends SparkCommand {
    @Option(names = "--into", required = true, paramLabel = "TABLE", order = 200, description = "The table to change.")
    String into = "";

    @Option(names = "--apply", order = 201, description = "Make the change. Default: only count it.")
    boolean apply;

    @Override
    Report apply(SparkEngine engine, SparkEngine.From from, Rule rule, Terminal terminal) {
        Merge.Result result = engine.merge(from, TableName.parse(into), apply ? Merge.Mode.APPLY : Merge.Mode.DRY_RUN);
        String counts = Wording.count(result.inserted(), "row") + (apply ? ", updated " : ", update ")
                + Wording.number(result.updated()) + (apply ? " and left " : " and leave ")
                + Wording.number(result.unchanged()) + " unchanged.";
        return new Report(Report.headline(result.batch(), "kept", "dropped"), result.batch())
                .say(apply ? "Inserted " + counts : "Would insert " + counts + " Give --apply to do it.")
                .field("applied", apply)
                .field("rows_inserted", result.inserted())
                .field("rows_updated", result.updated())
                .field("rows_unchanged", result.unchanged());
    }

    @Override
    String stateAfterFailure() {
        return apply
                ? "The table has the whole merge or none of it, and it is safe to run again."
                : "Nothing was changed.";
    }
}
