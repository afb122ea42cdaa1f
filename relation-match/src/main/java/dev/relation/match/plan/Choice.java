package dev.relation.match.plan;

import java.io.Serializable;

/** The users that one vertex can stand for: the candidates, less the users in the slots of the mask {@code unlike}. */
public record Choice(Candidates candidates, int unlike) implements Serializable {}
