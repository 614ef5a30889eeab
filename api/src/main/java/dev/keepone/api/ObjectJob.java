package dev.keepone.api;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Columns;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule on objects in memory. Immutable, and as thread-safe as its columns' functions.
 *
 * <p>A null or an empty {@code Optional} is null; the empty string is a value, as in a table. Numbers compare by value
 * whatever their class, text and UUIDs by code point, times with an offset as instants, and arrays by content. Anything else
 * compares by its own {@code equals} and {@code compareTo}.
 */
public final class ObjectJob<T> {
    private final Rule rule;
    private final String source;
    private final Map<String, Function<? super T, ? extends @Nullable Object>> columns;

    /** The caller's own objects, each in one of the lists, in the stream's order. The lists cannot be changed. */
    public record Result<T>(List<T> kept, List<T> removed, Summary summary) {}

    private ObjectJob(Rule rule, String source, Map<String, Function<? super T, ? extends @Nullable Object>> columns) {
        this.rule = rule;
        this.source = source;
        this.columns = columns;
    }

    static <T> ObjectJob<T> of(Rule rule, Class<T> type) {
        if (!rule.projection().changesNothing() || rule.rank().isPresent()) {
            throw new KeeponeException("Objects come back as they are, so the rule cannot select, drop, rename or add"
                    + " columns. Leave that out of it, and map the survivors.");
        }
        Map<String, Function<? super T, ? extends @Nullable Object>> columns = new LinkedHashMap<>();
        if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.trySetAccessible();
                columns.put(component.getName(), object -> read(accessor, object));
            }
        }
        return new ObjectJob<>(rule, type.getSimpleName(), columns);
    }

    private static @Nullable Object read(Method accessor, Object object) {
        try {
            return accessor.invoke(object);
        } catch (IllegalAccessException e) {
            throw new KeeponeException(
                    "The record's module does not let keepone read " + quote(accessor.getName())
                            + ". Give its accessor to column(), or open its package.",
                    e);
        } catch (InvocationTargetException e) {
            throw new KeeponeException("The accessor " + quote(accessor.getName()) + " failed: " + e.getCause(), e);
        }
    }

    /** Adds a column, or replaces the one of this name. What the function throws reaches the caller of {@link #run}. */
    public ObjectJob<T> column(String name, Function<? super T, ? extends @Nullable Object> value) {
        Map<String, Function<? super T, ? extends @Nullable Object>> more = new LinkedHashMap<>(columns);
        more.put(name, value);
        return new ObjectJob<>(rule, source, more);
    }

    /**
     * Reads the stream to its end on the calling thread, and holds all of its objects. The stream stays the caller's to
     * close. The objects are not changed, and must not change meanwhile.
     */
    public Result<T> run(Stream<? extends T> objects) {
        if (columns.isEmpty()) {
            throw new KeeponeException(source + " is not a record, so its columns are unknown. Give each to column().");
        }
        List<T> all = Collections.unmodifiableList(objects.sequential().toList());
        Columns names = new Columns(source, List.copyOf(columns.keySet()));
        Result<T> result = new Contest<T>(rule, names, List.copyOf(columns.values()), all).run();
        rule.maxRemoved().ifPresent(limit -> limit.enforce(result.summary()));
        return result;
    }
}
