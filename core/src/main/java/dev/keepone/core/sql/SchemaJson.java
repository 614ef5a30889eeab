package dev.keepone.core.sql;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/** The schema file: a list of objects with a name and, optionally, a type, nullable and primary_key. */
public final class SchemaJson {
    private static final String SHAPE = "A schema looks like [{\"name\": \"id\", \"type\": \"integer\"}].";
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(1000)
                    .maxStringLength(20_000_000)
                    .build())
            .build();

    private final Path file;
    private final JsonParser json;
    private final List<Column> columns = new ArrayList<>();
    private final List<String> primaryKey = new ArrayList<>();

    private SchemaJson(Path file, JsonParser json) {
        this.file = file;
        this.json = json;
    }

    public static Schema read(Path file) {
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), Files.newInputStream(file))) {
            return new SchemaJson(file, json).schema();
        } catch (JacksonIOException e) {
            throw unreadable(file, Objects.requireNonNull(e.getCause()));
        } catch (JacksonException e) {
            String where =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            throw new KeeponeException(file + where + ": this is not valid JSON. " + SHAPE, e);
        } catch (NoSuchFileException e) {
            throw new KeeponeException("The schema file " + file + " does not exist.", e);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static KeeponeException unreadable(Path file, IOException cause) {
        return new KeeponeException("Cannot read the schema file " + file + ": " + cause.getMessage() + ".", cause);
    }

    public static String write(Schema schema) {
        StringJoiner text = new StringJoiner(",\n", "[\n", "\n]\n");
        for (Column column : schema.columns()) {
            String constraint = column.nullable() ? "" : ", \"nullable\": false";
            if (schema.primaryKey().contains(column.name())) {
                constraint = ", \"primary_key\": true";
            }
            text.add("  {\"name\": " + string(column.name()) + ", \"type\": "
                    + string(column.type().declared()) + constraint + "}");
        }
        return text.toString();
    }

    private static String string(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsCharArray(text)) + '"';
    }

    private Schema schema() {
        if (json.nextToken() != JsonToken.START_ARRAY) {
            throw failure("this is not a list of columns");
        }
        while (json.nextToken() == JsonToken.START_OBJECT) {
            readColumn();
        }
        if (json.currentToken() != JsonToken.END_ARRAY || json.nextToken() != null) {
            throw failure("this is not a column");
        }
        return new Schema(columns, primaryKey);
    }

    private void readColumn() {
        String name = "";
        ColumnType type = ColumnType.UNKNOWN;
        boolean nullable = true;
        boolean inPrimaryKey = false;
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            String field = json.currentName().toLowerCase(Locale.ROOT);
            json.nextToken();
            switch (field) {
                case "name" -> name = text(field);
                case "type" -> type = ColumnType.parse(text(field));
                case "nullable" -> nullable = flag(field);
                case "primary_key" -> inPrimaryKey = flag(field);
                default -> json.skipChildren();
            }
        }
        if (name.isEmpty()) {
            throw failure("a column has no name");
        }
        columns.add(new Column(name, type, nullable && !inPrimaryKey));
        if (inPrimaryKey) {
            primaryKey.add(name);
        }
    }

    private String text(String field) {
        if (json.currentToken() != JsonToken.VALUE_STRING) {
            throw failure(quote(field) + " must be a string");
        }
        return json.getString();
    }

    private boolean flag(String field) {
        if (!json.currentToken().isBoolean()) {
            throw failure(quote(field) + " must be true or false");
        }
        return json.getBooleanValue();
    }

    private KeeponeException failure(String what) {
        return new KeeponeException(file + ", line " + json.currentLocation().getLineNr() + ": " + what + ". " + SHAPE);
    }
}
