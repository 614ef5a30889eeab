package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Counts;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The SQL for some of a plan's outlets, either as one query each or step by step. Not thread-safe. */
public final class FlowSql {
    private final Options options;
    private final Carrying carrying;
    private final NodeSql writer;
    private final Map<Node, List<Order.By>> wanted = new LinkedHashMap<>();
    private final Map<Node, String> names = new HashMap<>();
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** How much of their order an outlet's rows are given. */
    public enum Ordering {
        NONE,
        /** That of the job's sorts. */
        SORTED,
        /** That, and then the order in which they arrived. */
        FULL
    }

    /**
     * How the SQL is written.
     *
     * @param tables what follows FROM for an inlet, made safe by the caller
     */
    public record Options(Dialect dialect, Function<Inlet, String> tables, boolean exactNames, Ordering ordering) {}

    /**
     * A named query, or an inlet's table.
     *
     * @param query absent for an inlet
     * @param position the column in which an inlet's table must number its rows, if it must
     * @param ranks columns that must be added to it, each with the untyped column that it ranks by value
     * @param losses what its conversions do to the rows of the table {@code from}
     */
    public record Part(
            String name,
            String stage,
            Optional<Inlet> inlet,
            Optional<SqlText> query,
            Optional<String> position,
            Map<String, String> ranks,
            String from,
            List<Derivation.Loss> losses,
            Optional<Removal> removal) {}

    /**
     * More queries on a part that removes duplicates.
     *
     * @param summary as {@link Counts#summary}
     * @param removed the query for the rows that it removes, which have the given fields, from FROM on
     */
    public record Removal(SqlText summary, SqlText removed, List<Field> fields) {}

    public FlowSql(Plan plan, List<Outlet> outlets, Options options) {
        this.options = options;
        for (Outlet outlet : outlets) {
            outlet.node.open.ifPresent(inlet -> {
                throw new KeeponeException("The columns of " + quote(inlet.name()) + " are not declared, and "
                        + quote(outlet.name()) + " passes them on. Give them with --schema FILE or --columns a,b,c.");
            });
            Order order = outlet.node.order;
            wanted.put(
                    outlet.node,
                    switch (options.ordering()) {
                        case NONE -> List.of();
                        case SORTED -> order.sorted();
                        case FULL -> order.terms();
                    });
            for (Inlet inlet : outlet.inlets()) {
                // A CTE named like a table would hide it.
                taken.add(options.tables().apply(inlet).replaceAll("^.*\\.|[^A-Za-z0-9_]", ""));
            }
        }
        this.carrying = new Carrying(wanted);
        this.writer = new NodeSql(options, plan.settings().ties(), carrying, this::table);
    }

    private String table(Node node) {
        return node.work instanceof Node.Scan scan
                ? options.tables().apply(scan.inlet())
                : names.computeIfAbsent(node, _ -> newName(node.name));
    }

    private String newName(String wanted) {
        return options.dialect().name(Names.unused(wanted, taken));
    }

    /** What the outlets need, each part after those that it reads. */
    public List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        for (Node node : carrying.nodes()) {
            try {
                addParts(node, parts);
            } catch (KeeponeException e) {
                throw new KeeponeException(
                        "The stage " + quote(node.stage) + " is not translated. " + e.getMessage(), e);
            }
        }
        return parts;
    }

    private void addParts(Node node, List<Part> parts) {
        Map<String, String> ranks = new LinkedHashMap<>();
        writer.ranks(node).forEach((rank, value) -> ranks.put(carrying.name(node, rank), carrying.name(node, value)));
        if (node.work instanceof Node.Scan scan) {
            Optional<String> position = Optional.of(scan.position())
                    .filter(carrying.hidden(node)::contains)
                    .map(value -> carrying.name(node, value));
            parts.add(new Part(
                    table(node),
                    node.stage,
                    Optional.of(scan.inlet()),
                    Optional.empty(),
                    position,
                    ranks,
                    "",
                    List.of(),
                    Optional.empty()));
        } else if (node.work instanceof Node.Deduplicate) {
            NodeSql.Ranking ranking = writer.ranking(node, () -> newName(node.name + "_keys"));
            ranking.folded()
                    .ifPresent(query -> parts.add(
                            part(node, ranking.relation().sql(), query, Map.of(), List.of(), Optional.empty())));
            SqlText survivors = new Queries(ranking.rule(), ranking.relation()).select();
            Optional<Removal> removal =
                    options.ordering() == Ordering.FULL ? Optional.of(removal(node, ranking)) : Optional.empty();
            parts.add(part(node, table(node), survivors, ranks, List.of(), removal));
        } else {
            List<Derivation.Loss> losses = new ArrayList<>();
            if (node.work instanceof Node.Compute compute) {
                compute.formulas()
                        .values()
                        .forEach(formula ->
                                losses.addAll(writer.derivation(node, formula).losses()));
            }
            parts.add(part(node, table(node), writer.query(node), ranks, losses, Optional.empty()));
        }
    }

    private Part part(
            Node node,
            String name,
            SqlText query,
            Map<String, String> ranks,
            List<Derivation.Loss> losses,
            Optional<Removal> removal) {
        return new Part(
                name,
                node.stage,
                Optional.empty(),
                Optional.of(query),
                Optional.empty(),
                ranks,
                table(node.input()),
                losses,
                removal);
    }

    private Removal removal(Node node, NodeSql.Ranking ranking) {
        SqlText losers = SqlText.of("FROM ")
                .bracketed(new Queries(ranking.rule(), ranking.relation()).removed())
                .append(options.dialect().alias("removed"));
        List<Order.By> arrival = carrying.deciding(node).stream()
                .filter(node.input().order.arrival()::contains)
                .toList();
        return new Removal(
                new Counts(ranking.unbroken(), ranking.relation()).summary(),
                writer.ordered(losers, node.input(), arrival),
                node.input().fields());
    }

    /** The query for the outlet's rows, from FROM on. */
    public SqlText rows(Outlet outlet) {
        return writer.ordered(
                SqlText.of("FROM " + table(outlet.node)), outlet.node, wanted.getOrDefault(outlet.node, List.of()));
    }

    private SqlText result(Outlet outlet) {
        return writer.columns(outlet.node).lines(rows(outlet));
    }

    /** One query for one outlet, with a CTE for each stage before it. A lone stage needs none. */
    public static SqlText query(Plan plan, Outlet outlet, Options options) {
        FlowSql sql = new FlowSql(plan, List.of(outlet), options);
        List<Part> parts =
                sql.parts().stream().filter(part -> part.query().isPresent()).toList();
        boolean unordered = sql.wanted.getOrDefault(outlet.node, List.of()).isEmpty();
        if (parts.isEmpty()) {
            return sql.result(outlet);
        }
        if (parts.size() == 1 && unordered) {
            return parts.getFirst().query().orElseThrow();
        }
        SqlText query = SqlText.of("WITH ");
        for (int index = 0; index < parts.size(); index++) {
            if (index > 0) {
                query.append(",").line("");
            }
            query.append(parts.get(index).name() + " AS ")
                    .bracketed(parts.get(index).query().orElseThrow());
        }
        return query.lines(sql.result(outlet));
    }
}
