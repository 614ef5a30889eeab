package dev.keepone.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.keepone.core.KeeponeException;
import java.io.IOException;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/** A part's XML, held to its limits. Aalto parses it, which is faster than the JDK's parser and reads no DTD. */
final class Xml implements AutoCloseable {
    private static final int DEEPEST = 100;

    private final Unpacked part;
    private final XMLStreamReader2 parser;
    private int depth;

    enum Event {
        START,
        TEXT,
        END,
        OTHER,
        FINISHED
    }

    Xml(Unpacked part) throws XMLStreamException {
        this.part = part;
        part.startToken();
        parser = (XMLStreamReader2) new InputFactoryImpl().createXMLStreamReader(part);
    }

    Event next() throws XMLStreamException {
        return switch (parser.next()) {
            case XMLStreamConstants.START_ELEMENT -> {
                part.startToken();
                if (++depth > DEEPEST) {
                    throw new KeeponeException(part.workbook() + " has more than the limit of 100 levels of nesting.");
                }
                yield Event.START;
            }
            case XMLStreamConstants.END_ELEMENT -> {
                depth--;
                yield Event.END;
            }
            case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> Event.TEXT;
            case XMLStreamConstants.ENTITY_REFERENCE -> throw new XMLStreamException("An entity is not defined");
            case XMLStreamConstants.END_DOCUMENT -> Event.FINISHED;
            default -> Event.OTHER;
        };
    }

    /** For the current event's name, attributes or text. */
    XMLStreamReader2 parser() {
        return parser;
    }

    Unpacked part() {
        return part;
    }

    @Override
    public void close() throws IOException {
        part.close();
    }
}
