package dev.keepone.spark;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Summary;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.core.flow.Inlet;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A flow, such as a DataStage job, on datasets. Nothing runs until a result is used. Immutable. */
public final class SparkFlow {
    private final Plan plan;
    private final Map<String, Dataset<Row>> byInlet = new LinkedHashMap<>();

    /**
     * Binds a flow's inputs, whose columns and types become those of the datasets.
     *
     * @param inputs by the name of a source, or of a link that comes from outside the flow
     */
    public SparkFlow(Flow flow, Plan.Settings settings, Map<String, Dataset<Row>> inputs) {
        Plan declared = Plan.of(flow, settings);
        Map<String, List<Field>> columns = new HashMap<>();
        inputs.forEach((name, rows) -> {
            String inlet = declared.inlet(name).name();
            byInlet.put(inlet, rows);
            columns.put(inlet, Field.of(Sql.schema(rows.schema())));
        });
        plan = Plan.of(flow, settings.withColumns(columns));
    }

    /** The flow's inputs and outputs, and the verdict on each stage. */
    public Plan plan() {
        return plan;
    }

    /** An output's rows, in the order of the job's sorts. */
    public Dataset<Row> output(String name) {
        Outlet outlet = plan.outlet(name);
        return query(outlet, FlowSql.Ordering.SORTED, options -> FlowSql.query(plan, outlet, options));
    }

    /** The rows that a stage removes on the way to an output. */
    public Dataset<Row> removed(String output, String stage) {
        return removal(output, stage, FlowSql.Removal::removed);
    }

    /** Runs a job that counts what a stage removes on the way to an output. */
    public Summary summary(String output, String stage) {
        return Sql.summary(removal(output, stage, FlowSql.Removal::summary).head());
    }

    private Dataset<Row> removal(String output, String stage, Function<FlowSql.Removal, SqlText> wanted) {
        Outlet outlet = plan.outlet(output);
        return query(outlet, FlowSql.Ordering.FULL, options -> {
            List<String> steps = new ArrayList<>();
            for (FlowSql.Part part : new FlowSql(plan, List.of(outlet), options).parts()) {
                part.query().ifPresent(query -> steps.add(part.name() + " AS (" + query + "\n)"));
                if (part.stage().equals(stage) && part.removal().isPresent()) {
                    return "WITH " + String.join(",\n", steps) + "\n("
                            + wanted.apply(part.removal().get()) + "\n)";
                }
            }
            throw new KeeponeException(
                    "No stage " + quote(stage) + " removes duplicates on the way to " + quote(outlet.name()) + ".");
        });
    }

    private Dataset<Row> query(Outlet outlet, FlowSql.Ordering ordering, Function<FlowSql.Options, Object> sql) {
        Map<String, Sql.View> views = new HashMap<>();
        try {
            for (Inlet inlet : outlet.inlets()) {
                Dataset<Row> rows = byInlet.get(inlet.name());
                if (rows == null) {
                    inlet.requireTranslated();
                    throw new KeeponeException("The flow's input " + quote(inlet.name()) + " was given no dataset.");
                }
                views.computeIfAbsent(inlet.name(), _ -> Sql.View.of(Sql.withoutPushdown(rows)));
            }
            Function<Inlet, String> tables =
                    inlet -> Objects.requireNonNull(views.get(inlet.name())).name();
            return views.values()
                    .iterator()
                    .next()
                    .spark()
                    .sql(sql.apply(new FlowSql.Options(Dialect.SPARK, tables, true, ordering))
                            .toString());
        } finally {
            views.values().forEach(Sql.View::close);
        }
    }
}
