package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Preference;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.Ties;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Comparisons;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.SqlText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Writes the queries of nodes, in one dialect. */
final class NodeSql {
    private final Dialect dialect;
    private final Functions sql;
    private final Comparisons comparisons;
    private final Carrying carrying;
    private final Ties ties;
    private final UnaryOperator<String> name;
    private final Function<Node, String> table;
    private final boolean exactNames;

    /** Takes the way to name a node after FROM. */
    NodeSql(FlowSql.Options options, Ties ties, Carrying carrying, Function<Node, String> table) {
        this.dialect = options.dialect();
        this.exactNames = options.exactNames();
        this.sql = new Functions(dialect);
        this.comparisons = new Comparisons(dialect);
        this.carrying = carrying;
        this.ties = ties;
        this.name = exactNames ? dialect::exactName : dialect::name;
        this.table = table;
    }

    /** A deduplication as the generator takes it, with the query that folds its keys' case if it needs one. */
    record Ranking(Rule rule, Rule unbroken, Relation relation, Optional<SqlText> folded) {}

    /** The query of any node but a scan or a deduplication. */
    SqlText query(Node node) {
        if (node.work instanceof Node.Union union) {
            SqlText all = branch(node, union, 0);
            for (int index = 1; index < node.inputs.size(); index++) {
                all.line("UNION ALL").lines(branch(node, union, index));
            }
            return all;
        }
        SqlText query = select(node, value -> expression(node, value)).line("FROM " + table.apply(node.input()));
        if (node.work instanceof Node.Group group && !group.keys().isEmpty()) {
            query.line("GROUP BY "
                    + String.join(", ", grouping(node.input(), group.keys().values())));
        }
        return query;
    }

    private SqlText select(Node node, Function<Value, String> expression) {
        Set<Value> addedLater = ranks(node).keySet();
        List<SqlText> items = new ArrayList<>();
        for (Cell cell : carrying.all(node)) {
            if (!addedLater.contains(cell.value())) {
                String value = expression.apply(cell.value());
                String alias = name.apply(cell.name());
                items.add(SqlText.of(value.equals(alias) ? value : value + " AS " + alias));
            }
        }
        return SqlText.of("SELECT").list(items, "  ");
    }

    /** The hidden values that rank the node's own untyped ones, each with the value that it ranks. */
    Map<Value, Value> ranks(Node node) {
        Map<Value, Value> ranks = new LinkedHashMap<>();
        for (Value value : Carrying.made(node)) {
            if (value.rank != null && carrying.hidden(node).contains(value.rank)) {
                ranks.put(value.rank, value);
            }
        }
        return ranks;
    }

    private String expression(Node node, Value value) {
        if (node.work instanceof Node.Compute compute && compute.formulas().containsKey(value)) {
            return derivation(node, compute.formulas().get(value)).sql();
        }
        if (node.work instanceof Node.Mark mark && mark.flags().containsKey(value)) {
            List<String> keys = grouping(node.input(), mark.flags().get(value));
            return "CASE WHEN ROW_NUMBER() OVER ("
                    + (keys.isEmpty() ? "" : "PARTITION BY " + String.join(", ", keys) + " ") + "ORDER BY "
                    + orderBy(node.input(), withTieBreak(node.input())) + ") = 1 THEN 1 ELSE 0 END";
        }
        if (node.work instanceof Node.Group group) {
            Order.By key = group.keys().get(value);
            return key == null ? Statistics.of(sql, node, value, name) : groupKey(node.input(), key);
        }
        return column(node.input(), value);
    }

    Derivation derivation(Node node, Node.Formula formula) {
        Field source = formula.source().field();
        return Derivation.of(sql, formula.assignment(), source, name.apply(source.name()), node.stage);
    }

    private String column(Node node, Value value) {
        return name.apply(carrying.name(node, value));
    }

    private List<String> grouping(Node input, Collection<Order.By> keys) {
        return keys.stream()
                .flatMap(key -> comparisons
                        .equalityTerms(
                                key.value().field.column(),
                                column(input, key.value()),
                                new Match(key.ignoreCase(), false))
                        .stream())
                .toList();
    }

    private String groupKey(Node input, Order.By key) {
        String column = column(input, key.value());
        if (grouping(input, List.of(key)).contains(column)) {
            return column;
        }
        String ordered =
                comparisons.orderValues(key.value().field.column(), column).getFirst();
        return "MIN(" + (ordered.startsWith(column) ? ordered : column) + ")";
    }

    private SqlText branch(Node node, Node.Union union, int index) {
        Node input = node.inputs.get(index);
        return select(node, value -> {
                    if (value.equals(union.branch())) {
                        return Integer.toString(index + 1);
                    }
                    if (value.equals(union.position())) {
                        return input.order.terms().isEmpty()
                                ? "1"
                                : "DENSE_RANK() OVER (ORDER BY " + orderBy(input, input.order.terms()) + ")";
                    }
                    Field source = input.cell(value.field.name()).field();
                    return Derivation.of(
                                    sql,
                                    Statistics.strictly(source.name(), value.field.type()),
                                    source,
                                    name.apply(source.name()),
                                    node.stage)
                            .sql();
                })
                .line("FROM " + table.apply(input));
    }

    private List<Order.By> withTieBreak(Node node) {
        List<Order.By> terms = new ArrayList<>(node.order.terms());
        if (!node.order.isTotal() && ties != Ties.ANY) {
            terms.addAll(Order.unsettled(
                    node.cells.stream()
                            .map(cell -> Order.By.rising(cell.value()))
                            .toList(),
                    terms));
        }
        return terms;
    }

    String orderBy(Node node, List<Order.By> terms) {
        List<String> items = new ArrayList<>();
        for (Order.By term : terms) {
            Column column = term.sortable().field.column();
            String value = column(node, term.sortable());
            Preference.Winner first = term.descending() ? Preference.Winner.HIGHEST : Preference.Winner.LOWEST;
            items.addAll(comparisons.orderTerms(
                    column,
                    term.ignoreCase() ? comparisons.lowerCase(column, value) : value,
                    new Preference(column.name(), first, !term.nullsLast())));
        }
        return String.join(", ", items);
    }

    SqlText columns(Node node) {
        return SqlText.of("SELECT")
                .list(
                        node.cells.stream()
                                .map(cell -> SqlText.of(name.apply(cell.name())))
                                .toList(),
                        "  ");
    }

    SqlText ordered(SqlText query, Node node, List<Order.By> terms) {
        return terms.isEmpty() ? query : query.line("ORDER BY " + orderBy(node, terms));
    }

    /** Takes the name for a query that folds the keys' case, should one be needed. */
    Ranking ranking(Node node, Supplier<String> foldedName) {
        Node.Deduplicate work = (Node.Deduplicate) node.work;
        Node input = node.input();
        boolean isDistinct = work.isWholeRow() && carrying.hidden(node).isEmpty();
        List<Cell> available = isDistinct
                ? work.keys().stream()
                        .map(key -> input.holding(key.value()).orElseThrow())
                        .distinct()
                        .toList()
                : carrying.all(input);
        List<Column> columns = new ArrayList<>(
                available.stream().map(cell -> cell.field().column()).toList());
        List<SqlText> items = new ArrayList<>(available.stream()
                .map(cell -> SqlText.of(name.apply(cell.name())))
                .toList());
        Map<Value, String> folded = new HashMap<>();
        BiFunction<Order.By, Value, String> columnOf = (term, value) -> !term.ignoreCase()
                ? carrying.name(input, value)
                : folded.computeIfAbsent(value, _ -> {
                    String alias = carrying.unusedName(value.field.name() + "_lower");
                    columns.add(new Field(alias, FieldType.STRING, value.field.nullable()).column());
                    items.add(SqlText.of(comparisons.lowerCase(value.field.column(), column(input, value)) + " AS "
                            + name.apply(alias)));
                    return alias;
                });

        List<String> keys = work.keys().stream()
                .map(key -> columnOf.apply(key, key.value()))
                .distinct()
                .toList();
        List<OrderTerm> order = new ArrayList<>();
        keys.forEach(key -> order.add(OrderTerm.of(key, OrderTerm.Kind.ASCENDING)));
        List<OrderTerm> sortedBy = new ArrayList<>();
        for (Order.By term : carrying.deciding(node)) {
            OrderTerm orderTerm = orderTerm(term, columnOf.apply(term, term.sortable()));
            boolean isArrival = !input.order.sorted().contains(term);
            order.add(isArrival ? OrderTerm.of(orderTerm.column(), OrderTerm.Kind.ASCENDING) : orderTerm);
            if (!isArrival) {
                sortedBy.add(orderTerm);
            }
        }
        Rule.Builder rule = Rule.builder()
                .key(isDistinct ? Key.WHOLE_ROW : Key.of(keys))
                .keep(work.keep())
                .nullKeys(NullKeys.EQUAL)
                .ties(input.order.isTotal() ? Ties.ANY : ties)
                .projection(projection(node));
        String from = folded.isEmpty() ? table.apply(input) : foldedName.get();
        Relation relation =
                Relation.of(dialect, "The input of " + quote(node.stage), from).withSchema(Schema.of(columns));
        return new Ranking(
                rule.order(isDistinct ? List.of() : order).build(),
                rule.order(sortedBy).build(),
                exactNames ? relation.withExactNames() : relation,
                folded.isEmpty()
                        ? Optional.empty()
                        : Optional.of(SqlText.of("SELECT").list(items, "  ").line("FROM " + table.apply(input))));
    }

    static OrderTerm orderTerm(Order.By term, String column) {
        return new OrderTerm(
                column,
                term.descending() ? OrderTerm.Kind.DESCENDING : OrderTerm.Kind.ASCENDING,
                term.nullsLast() ? OrderTerm.Nulls.LAST : OrderTerm.Nulls.FIRST);
    }

    private Projection projection(Node node) {
        List<String> select = new ArrayList<>();
        List<Projection.Rename> renames = new ArrayList<>();
        for (Cell cell : carrying.all(node)) {
            String source = node.input().cells.contains(cell) ? cell.name() : carrying.name(node.input(), cell.value());
            select.add(source);
            if (!source.equals(cell.name())) {
                renames.add(new Projection.Rename(cell.name(), source));
            }
        }
        return new Projection(select, List.of(), renames);
    }
}
