package dev.keepone.core;

import static dev.keepone.core.Wording.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The columns that survivors are written with. Every name, but a rename's new one, is an input column's.
 *
 * @param select the columns to write, in order; empty for all
 */
public record Projection(List<String> select, List<String> drop, List<Rename> renames) {
    public static final Projection ALL = new Projection(List.of(), List.of(), List.of());

    /** Writes the column {@code from} under the name {@code to}. */
    public record Rename(String to, String from) {}

    /** A column of the result, and the position of the input column that fills it. */
    public record Output(String name, int source) {}

    public Projection {
        select = List.copyOf(select);
        drop = List.copyOf(drop);
        renames = List.copyOf(renames);
    }

    public boolean changesNothing() {
        return select.isEmpty() && drop.isEmpty() && renames.isEmpty();
    }

    /** The result's columns for an input with the given ones. */
    public List<Output> applyTo(Columns columns) {
        Set<Integer> sources = sources(columns);
        Map<Integer, String> newNames = new HashMap<>();
        for (Rename rename : renames) {
            int source = columns.indexOf(rename.from());
            if (!sources.contains(source)) {
                throw new KeeponeException(
                        "--rename names " + quote(rename.from()) + ", which --select or --drop leaves out.");
            }
            if (newNames.put(source, rename.to()) != null) {
                throw new KeeponeException("--rename names " + quote(rename.from()) + " twice. Give it one new name.");
            }
        }
        List<Output> outputs = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int source : sources) {
            String name = newNames.getOrDefault(source, columns.names().get(source));
            if (!taken.add(name) && newNames.containsValue(name)) {
                throw new KeeponeException(
                        "--rename would give two columns the name " + quote(name) + ". Choose another, or drop one.");
            }
            outputs.add(new Output(name, source));
        }
        return List.copyOf(outputs);
    }

    private Set<Integer> sources(Columns columns) {
        Set<Integer> sources = new LinkedHashSet<>();
        for (String name : select) {
            if (!sources.add(columns.indexOf(name))) {
                throw new KeeponeException("--select names " + quote(name) + " twice. Name each column once.");
            }
        }
        for (int index = 0; select.isEmpty() && index < columns.size(); index++) {
            sources.add(index);
        }
        for (String name : drop) {
            sources.remove(columns.indexOf(name));
        }
        if (sources.isEmpty() && !drop.isEmpty()) {
            throw new KeeponeException("--drop leaves no column to write. Keep at least one.");
        }
        return sources;
    }
}
