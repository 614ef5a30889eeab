package dev.keepone.core.flow;

import dev.keepone.core.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Rows that a flow gives: a target's, or those of a link that goes to a boundary or to nowhere. */
public final class Outlet {
    private final String name;
    private final List<String> aliases;
    private final boolean feedsBoundary;
    private final Optional<FileFormat> format;
    final Node node;

    Outlet(String name, List<String> aliases, boolean feedsBoundary, Optional<FileFormat> format, Node node) {
        this.name = name;
        this.aliases = List.copyOf(aliases);
        this.feedsBoundary = feedsBoundary;
        this.format = format;
        this.node = node;
    }

    public String name() {
        return name;
    }

    /** What else a user may call it. */
    public List<String> aliases() {
        return aliases;
    }

    public boolean feedsBoundary() {
        return feedsBoundary;
    }

    public Optional<FileFormat> format() {
        return format;
    }

    public List<Field> fields() {
        return node.fields();
    }

    /** Whether it has columns that are unknown, because its input's are. */
    public boolean isOpen() {
        return node.open.isPresent();
    }

    /** Whether a sort stage orders its rows. */
    public boolean isSorted() {
        return !node.order.sorted().isEmpty();
    }

    /** This outlet, with a last change to its columns. */
    public Outlet then(Modify modify) {
        return new Outlet(name, aliases, feedsBoundary, format, Reshaper.after(node, modify, "modify", note -> {}));
    }

    /** The inputs that its rows come from. */
    public List<Inlet> inlets() {
        List<Inlet> inlets = new ArrayList<>();
        for (Node ancestor : Node.withAncestors(List.of(node))) {
            if (ancestor.work instanceof Node.Scan scan && !inlets.contains(scan.inlet())) {
                inlets.add(scan.inlet());
            }
        }
        return inlets;
    }

    /** The names of the stages that its rows pass. */
    public List<String> stages() {
        return Node.withAncestors(List.of(node)).stream()
                .map(ancestor -> ancestor.stage)
                .distinct()
                .toList();
    }

    /** The one rule that gives these rows from its only input, if there is one. Their order is left open. */
    public Optional<Rule> asRule() {
        return new Reduction(node).rule();
    }

    /** As {@link #asRule}, for its last deduplication, whatever happens to the columns afterwards. */
    public Optional<Rule> deduplication() {
        Node last = node;
        while (last.work instanceof Node.Compute) {
            last = last.input();
        }
        return new Reduction(last).rule();
    }
}
