package dev.keepone.core.flow;

/** A column of a link, and what it holds. */
record Cell(Field field, Value value) {
    static Cell of(Field field) {
        return new Cell(field, Value.of(field));
    }

    String name() {
        return field.name();
    }
}
