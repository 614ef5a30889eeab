package dev.keepone.formats.document;

import static dev.keepone.core.Wording.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;

/** YAML as a tree. It is built from the parser's events, so an alias shares its value and no tag is acted on. */
final class YamlReader {
    private static final String STANDARD_TAG = "tag:yaml.org,2002:";
    private static final List<String> PLAIN_TAGS = List.of("str", "seq", "map", "int", "bool");
    private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
    private static final Pattern NOT_TEXT = Pattern.compile("(?i)true|false|[-+]?(\\d++\\.?+\\d*+|\\.\\d++)");

    private final Iterator<Event> events;
    private final String file;
    private final Map<String, Node> anchored = new HashMap<>();

    private YamlReader(Iterator<Event> events, String file) {
        this.events = events;
        this.file = file;
    }

    static Node read(String text, String file) {
        LoadSettings settings =
                LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
        try {
            return new YamlReader(new Parse(settings).parseString(text).iterator(), file).document();
        } catch (MarkedYamlEngineException e) {
            String within = e.getContext() == null || e.getContextMark().isEmpty()
                    ? ""
                    : ", " + e.getContext() + " from line " + line(e.getContextMark());
            throw new Place(file, line(e.getProblemMark()))
                    .fault("this is not valid YAML: " + e.getProblem() + within + ".");
        } catch (ReaderException e) {
            String before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())));
            throw new Place(file, (int) (before + ".").lines().count())
                    .fault("YAML does not allow the character " + quote(Character.toString(e.getCodePoint())) + ".");
        }
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }

    private Node document() {
        Node root = new Node.Nothing(new Place(file, 1));
        while (events.hasNext()) {
            if (events.next() instanceof NodeEvent start) {
                Node found = value(start, 0);
                if (root instanceof Node.Nothing) {
                    root = found;
                } else if (!(found instanceof Node.Nothing)) {
                    throw found.place().fault("a second document starts here. Keep one rule in a file.");
                }
            }
        }
        return root;
    }

    private Node value(Event start, int depth) {
        Place place = new Place(file, line(start.getStartMark()));
        Documents.requireShallow(depth, place);
        if (start instanceof AliasEvent alias) {
            String name = alias.getAlias().getValue();
            return Optional.ofNullable(anchored.get(name))
                    .orElseThrow(() -> place.fault("nothing before this has the anchor " + quote(name)
                            + ". If the asterisk is part of a name, put the name in quotes."));
        }
        Node node = start instanceof ScalarEvent scalar
                ? scalar(scalar, place)
                : collection((CollectionStartEvent) start, place, depth);
        ((NodeEvent) start).getAnchor().ifPresent(anchor -> anchored.put(anchor.getValue(), node));
        return node;
    }

    private static Node scalar(ScalarEvent event, Place place) {
        requirePlain(event.getTag(), place);
        String text = event.getValue();
        boolean bare = event.isPlain() && event.getTag().isEmpty();
        return bare && NULL.matcher(text).matches()
                ? new Node.Nothing(place)
                : new Node.Scalar(place, text, !bare || !NOT_TEXT.matcher(text).matches());
    }

    private Node collection(CollectionStartEvent start, Place place, int depth) {
        requirePlain(start.getTag(), place);
        List<Node> items = new ArrayList<>();
        for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
            items.add(value(next, depth + 1));
        }
        if (!(start instanceof MappingStartEvent)) {
            return new Node.Items(place, items);
        }
        List<Field> fields = new ArrayList<>();
        for (int index = 0; index < items.size(); index += 2) {
            if (!(items.get(index) instanceof Node.Scalar name)) {
                throw items.get(index)
                        .place()
                        .fault("a field's name was expected here. Put it in quotes if it is one.");
            }
            fields.add(new Field(name.text(), name.place(), items.get(index + 1)));
        }
        return Node.Mapping.of(place, fields);
    }

    private static void requirePlain(Optional<String> tag, Place place) {
        if (tag.isPresent() && !PLAIN_TAGS.contains(tag.get().replace(STANDARD_TAG, ""))) {
            throw Documents.notPlainData(place, tag.get().replace(STANDARD_TAG, "!!"));
        }
    }
}
