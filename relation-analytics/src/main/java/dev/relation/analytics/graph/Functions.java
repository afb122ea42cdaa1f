package dev.relation.analytics.graph;

import java.io.Serializable;
import org.apache.spark.graphx.EdgeContext;
import scala.Function1;
import scala.Function2;

/** The lambdas that a {@link Graph} takes. Spark sends them to its executors, so all that they capture must serialize. */
public final class Functions {
    private Functions() {}

    public interface Of<T, R> extends Function1<T, R>, Serializable {}

    public interface OfVertex<V, R> extends Serializable {
        R apply(long id, V value);
    }

    public interface Join<V, U, R> extends Serializable {
        R apply(long id, V value, U joined);
    }

    /** Must give the same in any order and grouping. */
    public interface Merge<T> extends Function2<T, T, T>, Serializable {}

    /** Calls {@code sendToSrc} and {@code sendToDst} on the edge, any number of times. */
    public interface Send<V, E, M> extends Serializable {
        void along(EdgeContext<V, E, M> edge);
    }
}
