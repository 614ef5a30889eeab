package dev.keepone.xlsx;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * The attributes of some elements of a part. POI's own model of styles and settings is XMLBeans, which takes longer to
 * start than most sheets take to read.
 */
final class Outline {

    private final Map<String, List<Map<String, String>>> found = new HashMap<>();
    private final Deque<String> open = new ArrayDeque<>();

    private Outline() {}

    /** Reads and closes a part. Paths start below its root, as {@code /sheets/sheet} does. */
    static Outline of(Xml xml, String... paths) throws IOException, XMLStreamException {
        Outline outline = new Outline();
        for (String path : paths) {
            outline.found.put(path, new ArrayList<>());
        }
        try (xml) {
            for (Xml.Event event; (event = xml.next()) != Xml.Event.FINISHED; ) {
                if (event == Xml.Event.START) {
                    outline.start(xml.parser());
                } else if (event == Xml.Event.END) {
                    outline.open.pop();
                }
            }
        }
        return outline;
    }

    /** Each element's attributes, by their names without a prefix. */
    List<Map<String, String>> all(String path) {
        return found.getOrDefault(path, List.of());
    }

    boolean isTrue(String path, String attribute) {
        for (Map<String, String> element : all(path)) {
            if (List.of("1", "true")
                    .contains(element.getOrDefault(attribute, "").strip())) {
                return true;
            }
        }
        return false;
    }

    private void start(XMLStreamReader element) {
        String name = element.getLocalName();
        // Where a writer offers alternatives, the fallback stands in their place.
        boolean wraps = name.equals("AlternateContent") || name.equals("Fallback");
        open.push(open.isEmpty() ? "" : open.element() + (wraps ? "" : "/" + name));
        List<Map<String, String>> elements = found.get(open.element());
        if (elements != null && !wraps) {
            Map<String, String> values = new HashMap<>();
            for (int index = 0; index < element.getAttributeCount(); index++) {
                values.put(element.getAttributeLocalName(index), element.getAttributeValue(index));
            }
            elements.add(values);
        }
    }
}
