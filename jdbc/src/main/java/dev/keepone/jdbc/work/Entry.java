package dev.keepone.jdbc.work;

import dev.keepone.core.Keep;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Run;
import dev.keepone.jdbc.engine.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * A run's record, with what undo needs.
 *
 * @param place the schema of the record, the table and the saved rows
 * @param key a rule of only a key, by column names, and whether any row of a repeated key was kept
 * @param columns the table's columns at the time
 * @param types their declared types
 * @param written the columns that a merge wrote
 */
public record Entry(
        Run run, List<String> place, Rule key, List<String> columns, List<String> types, List<String> written) {
    public Entry {
        place = List.copyOf(place);
        columns = List.copyOf(columns);
        types = List.copyOf(types);
        written = List.copyOf(written);
    }

    static Entry starting(Target target, Run.Action action, Optional<String> index, List<String> written) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Table table = target.table();
        Rule rule = target.rule();
        return new Entry(
                new Run(Store.newRunId(now), table.name(), action, Run.State.STARTED, now, 0, 0, 0, index),
                table.place(),
                target.keyByNames()
                        .keep(rule.keep() == Keep.NONE ? Keep.NONE : Keep.FIRST)
                        .build(),
                table.names(),
                table.columns().stream().map(column -> column.type().declared()).toList(),
                written);
    }

    String id() {
        return run.id();
    }

    TableName store(Store store) {
        return store.of(id(), place);
    }
}
