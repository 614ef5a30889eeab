package dev.keepone.files.order;

import java.io.Serializable;

/** What some rows say about the types of the order columns, in a form that can travel to another process. */
public final class Testimony implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Evidence[] terms;

    Testimony(Evidence[] terms) {
        this.terms = terms;
    }

    Evidence term(int index) {
        return terms[index];
    }
}
