package dev.keepone.formats.datastage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A BEGIN ... END block of an export, with only the values that translation uses. Filled in by its reader. */
final class Block {
    static final String JOB = "DSJOB";
    static final String CONTAINER = "DSSHAREDCONTAINER";
    static final String COMPILED_JOB = "DSEXECJOB";
    static final String PARAMETER_SETS = "DSPARAMETERSETS";
    static final String RECORD = "DSRECORD";
    static final String SUBRECORD = "DSSUBRECORD";

    final String type;
    final long line;
    final List<Block> children = new ArrayList<>();
    private final Map<String, String> values = new HashMap<>();

    /** Where its script starts, if it holds one. */
    long scriptLine;

    Block(String type, long line) {
        this.type = type;
        this.line = line;
    }

    Block child(String childType, long childLine) {
        Block child = new Block(childType, childLine);
        children.add(child);
        return child;
    }

    Block put(String key, String value) {
        values.put(key, value);
        return this;
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    /** Empty if it has none. */
    String get(String key) {
        return values.getOrDefault(key, "");
    }
}
