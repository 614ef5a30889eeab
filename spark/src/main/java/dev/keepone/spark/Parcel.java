package dev.keepone.spark;

import dev.keepone.files.order.OrderType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;

/** Carries a value between processes as bytes. Neither of Spark's serializers takes our records and their optionals. */
final class Parcel<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] bytes;

    private Parcel(byte[] bytes) {
        this.bytes = bytes;
    }

    static <T> Parcel<T> of(T value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Packer(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Parcel<>(bytes.toByteArray());
    }

    @SuppressWarnings("unchecked") // Only of() makes the bytes.
    T open() {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    static <T> List<T> openAll(List<Parcel<T>> parcels) {
        return parcels.stream().map(Parcel::open).toList();
    }

    /** What a function makes of each partition. */
    static <R, T> JavaRDD<Parcel<T>> ofPartitions(JavaRDD<R> rows, Function<Iterator<R>, T> function) {
        return rows.mapPartitions(own -> List.of(of(function.call(own))).iterator());
    }

    /** Runs a job, and brings those values here, in the order of their partitions. */
    static <R, T> List<T> collect(JavaRDD<R> rows, Function<Iterator<R>, T> function) {
        return openAll(ofPartitions(rows, function).collect());
    }

    /** Stands in for a value, with the parts that make it again. */
    private static final class Parts implements Serializable {
        private static final long serialVersionUID = 1L;

        private final Class<?> type;
        private final Object[] parts;

        Parts(Class<?> type, Object... parts) {
            this.type = type;
            this.parts = parts;
        }

        private Object readResolve() throws InvalidObjectException {
            if (type == Optional.class) {
                return Stream.of(parts).findFirst();
            }
            if (type == OptionalInt.class) {
                return Stream.of(parts).mapToInt(Integer.class::cast).findFirst();
            }
            if (type == Charset.class) {
                return Charset.forName((String) parts[0]);
            }
            if (type == OrderType.class) {
                return OrderType.parse((String) parts[0]);
            }
            try {
                Constructor<?> canonical = type.getDeclaredConstructor(Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new));
                canonical.setAccessible(true);
                return canonical.newInstance(parts);
            } catch (ReflectiveOperationException e) {
                throw new InvalidObjectException(type + ": " + e);
            }
        }
    }

    private static final class Packer extends ObjectOutputStream {
        Packer(OutputStream out) throws IOException {
            super(out);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object value) throws IOException {
            return switch (value) {
                case Optional<?> optional ->
                    new Parts(Optional.class, optional.stream().toArray());
                case OptionalInt optional ->
                    new Parts(OptionalInt.class, optional.stream().boxed().toArray());
                case Charset _ -> new Parts(Charset.class, value.toString());
                case OrderType _ -> new Parts(OrderType.class, value.toString());
                case Record record when !(record instanceof Serializable) -> partsOf(record);
                case null, default -> value;
            };
        }

        private static Parts partsOf(Record value) throws IOException {
            List<Object> parts = new ArrayList<>();
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                try {
                    component.getAccessor().setAccessible(true);
                    parts.add(component.getAccessor().invoke(value));
                } catch (ReflectiveOperationException e) {
                    throw new IOException(e);
                }
            }
            return new Parts(value.getClass(), parts.toArray());
        }
    }
}
