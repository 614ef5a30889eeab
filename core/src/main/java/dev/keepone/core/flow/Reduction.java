package dev.keepone.core.flow;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a chain of nodes into one rule, if all that it does is to deduplicate once and to choose columns. */
final class Reduction {
    private final Node last;

    Reduction(Node last) {
        this.last = last;
    }

    Optional<Rule> rule() {
        List<Node> deduplications = new ArrayList<>();
        Node first = last;
        for (; !(first.work instanceof Node.Scan); first = first.input()) {
            if (first.work instanceof Node.Deduplicate) {
                deduplications.add(first);
            } else if (!first.work.equals(new Node.Compute(Map.of()))) {
                return Optional.empty();
            }
        }
        return deduplications.size() == 1 ? rule(first, deduplications.getFirst()) : Optional.empty();
    }

    private Optional<Rule> rule(Node scan, Node node) {
        Node.Deduplicate work = (Node.Deduplicate) node.work;
        boolean allColumns = work.isWholeRow()
                && node.input().cells.equals(scan.cells)
                && node.input().open.equals(scan.open);
        List<Order.By> terms = work.isWholeRow()
                ? List.of()
                : Order.unsettled(node.input().order.sorted(), work.keys());
        List<String> caseless = new ArrayList<>();
        boolean someHaveCase = false;
        for (Order.By key : work.keys()) {
            if (key.value().field.type().isText() || key.value().field.type().isUndeclared()) {
                someHaveCase |= !key.ignoreCase();
                if (key.ignoreCase()) {
                    caseless.add(nameIn(scan, key.value()));
                }
            }
        }
        boolean repeatsColumn = last.cells.stream().map(Cell::value).distinct().count() < last.cells.size();
        boolean keyIsUnknown =
                work.isWholeRow() && !allColumns && node.input().open.isPresent();
        if (terms.stream().anyMatch(Order.By::ignoreCase) || repeatsColumn || keyIsUnknown) {
            return Optional.empty();
        }
        List<OrderTerm> order = new ArrayList<>();
        terms.forEach(term -> order.add(NodeSql.orderTerm(term, nameIn(scan, term.value()))));
        List<String> key =
                work.keys().stream().map(term -> nameIn(scan, term.value())).toList();
        return Optional.of(Rule.builder()
                .key(allColumns ? Key.WHOLE_ROW : Key.of(key))
                .match(new Match(!caseless.isEmpty() && !someHaveCase, false, caseless, List.of()))
                .order(order)
                .keep(work.isWholeRow() ? Keep.FIRST : work.keep())
                .nullKeys(NullKeys.EQUAL)
                .projection(projection(scan))
                .build());
    }

    private Projection projection(Node scan) {
        List<String> select = new ArrayList<>();
        List<Projection.Rename> renames = new ArrayList<>();
        for (Cell cell : last.cells) {
            String source = nameIn(scan, cell.value());
            select.add(source);
            if (!source.equals(cell.name())) {
                renames.add(new Projection.Rename(cell.name(), source));
            }
        }
        List<String> all = scan.cells.stream().map(Cell::name).toList();
        if (last.open.isPresent() || (scan.open.isEmpty() && select.equals(all))) {
            return new Projection(
                    List.of(),
                    all.stream().filter(name -> !select.contains(name)).toList(),
                    renames);
        }
        return new Projection(select, List.of(), renames);
    }

    private static String nameIn(Node scan, Value value) {
        return scan.holding(value).orElseThrow().name();
    }
}
