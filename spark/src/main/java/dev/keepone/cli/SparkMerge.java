package dev.keepone.cli;

import dev.keepone.core.Rule;
import dev.keepone.core.Wording;
import dev.keepone.core.sql.TableName;
import dev.keepone.spark.Merge;
import dev.keepone.spark.SparkEngine;

/** {@code keepone merge} on Spark. */
final class SparkMerge extends SparkCommand {
    final Option<String> into = required("--into", "TABLE", 200, "The table to change.");

    final Option<Boolean> apply = flag("--apply", 201, "Make the change. Default: only count it.");

    SparkMerge() {
        command.usageMessage()
                .description(
                        "Deduplicate a batch, and merge it into an Iceberg table.",
                        "Adds new keys, and replaces a row only with one that beats it, so a second run changes nothing.");
    }

    @Override
    Report apply(SparkEngine engine, SparkEngine.From from, Rule rule, Terminal terminal) {
        Merge.Result result =
                engine.merge(from, TableName.parse(into.get()), apply.get() ? Merge.Mode.APPLY : Merge.Mode.DRY_RUN);
        String counts = Wording.count(result.inserted(), "row") + (apply.get() ? ", updated " : ", update ")
                + Wording.number(result.updated()) + (apply.get() ? " and left " : " and leave ")
                + Wording.number(result.unchanged()) + " unchanged.";
        return new Report(Report.headline(result.batch(), "kept", "dropped"), result.batch())
                .say(apply.get() ? "Inserted " + counts : "Would insert " + counts + " Give --apply to do it.")
                .field("applied", apply.get())
                .field("rows_inserted", result.inserted())
                .field("rows_updated", result.updated())
                .field("rows_unchanged", result.unchanged());
    }

    @Override
    String stateAfterFailure() {
        return apply.get()
                ? "The table has the whole merge or none of it, and it is safe to run again."
                : "Nothing was changed.";
    }
}
