package dev.keepone.core.flow;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.SqlText;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Modify specification as SQL around the query of a rule's survivors. */
public final class Modification {
    private static final String SURVIVORS = "keepone_survivors";

    private final Modify modify;
    private final Plan plan;
    private final Outlet outlet;
    private final FlowSql.Options options;

    public Modification(Modify modify, Schema survivors, Dialect dialect, boolean exactNames) {
        this.modify = modify;
        this.plan = Plan.of(Flow.copying(), Plan.Settings.NONE.withColumns(Map.of(Flow.INPUT, Field.of(survivors))));
        this.options = new FlowSql.Options(dialect, inlet -> SURVIVORS, exactNames, FlowSql.Ordering.NONE);
        try {
            this.outlet = plan.outlets().getFirst().then(modify);
        } catch (KeeponeException e) {
            throw new KeeponeException("--modify: " + e.getMessage(), e);
        }
    }

    public Schema schema() {
        return Field.schema(outlet.fields());
    }

    public SqlText query(SqlText survivors) {
        return with(survivors).lines(FlowSql.query(plan, outlet, options));
    }

    /** A query of one row: for each of the conditions, how many survivors meet it. */
    public SqlText counting(SqlText survivors, List<String> conditions) {
        List<SqlText> counts = conditions.stream()
                .map(condition -> SqlText.of("COUNT(" + Functions.when(condition, "1") + ")"))
                .toList();
        return with(survivors).lines(SqlText.of("SELECT").list(counts, "  ")).line("FROM " + SURVIVORS);
    }

    private static SqlText with(SqlText survivors) {
        return SqlText.of("WITH " + SURVIVORS + " AS ").bracketed(survivors);
    }

    /** The ways in which {@link #query} changes a survivor's value without stopping. */
    public List<Derivation.Loss> losses() {
        return new FlowSql(plan, List.of(outlet), options)
                .parts().stream().flatMap(part -> part.losses().stream()).toList();
    }

    /** The name under which a column of the survivors reaches the result untouched, if it does. */
    public Optional<String> nameOf(String column) {
        boolean isReplaced = modify.assignments().stream()
                .anyMatch(assignment -> assignment.target().equalsIgnoreCase(column));
        if (!isReplaced && outlet.fields().stream().map(Field::name).anyMatch(column::equals)) {
            return Optional.of(column);
        }
        return modify.assignments().stream()
                .filter(assignment ->
                        assignment.onlyRenames() && assignment.source().equalsIgnoreCase(column))
                .map(Modify.Assignment::target)
                .findFirst();
    }
}
