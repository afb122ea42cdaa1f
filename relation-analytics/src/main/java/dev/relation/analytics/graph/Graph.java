package dev.relation.analytics.graph;

import dev.relation.analytics.graph.Functions.Join;
import dev.relation.analytics.graph.Functions.Merge;
import dev.relation.analytics.graph.Functions.Of;
import dev.relation.analytics.graph.Functions.OfVertex;
import dev.relation.analytics.graph.Functions.Send;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.graphx.Edge;
import org.apache.spark.graphx.EdgeContext;
import org.apache.spark.graphx.EdgeRDD;
import org.apache.spark.graphx.EdgeTriplet;
import org.apache.spark.graphx.PartitionStrategy;
import org.apache.spark.graphx.TripletFields;
import org.apache.spark.graphx.VertexRDD;
import org.apache.spark.graphx.impl.GraphImpl;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import scala.Function2;
import scala.Function3;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/**
 * A directed graph on Spark's GraphX, which may have parallel edges. It is immutable, and lazy as an RDD is.
 *
 * <p>Vertices and edges are held apart, so a loop that changes only the vertices never copies the edges.
 *
 * @param <V> the value of a vertex
 * @param <E> the value of an edge
 */
public final class Graph<V, E> {
    private interface Of2<A, B, R> extends Function2<A, B, R>, Serializable {}

    private interface Of3<A, B, C, R> extends Function3<A, B, C, R>, Serializable {}

    static final StorageLevel STORAGE = StorageLevel.MEMORY_AND_DISK();

    private final VertexRDD<V> vertices;
    private final EdgeRDD<E> edges;

    private Graph(VertexRDD<V> vertices, EdgeRDD<E> edges) {
        this.vertices = vertices;
        this.edges = edges;
    }

    private Graph(org.apache.spark.graphx.Graph<V, E> graph) {
        this(graph.vertices(), graph.edges());
    }

    /** The vertices are the ends of the edges, and each has the given value. The graph is cached. */
    public static <V, E> Graph<V, E> fromEdges(JavaRDD<Edge<E>> edges, V value) {
        return new Graph<>(org.apache.spark.graphx.Graph.fromEdges(edges.rdd(), value, STORAGE, STORAGE, tag(), tag()));
    }

    /** An end of an edge that is not among the vertices gets the value {@code missing}. The graph is cached. */
    public static <V, E> Graph<V, E> of(JavaPairRDD<Long, V> vertices, JavaRDD<Edge<E>> edges, V missing) {
        return new Graph<>(org.apache.spark.graphx.Graph.apply(
                byId(vertices), edges.rdd(), missing, STORAGE, STORAGE, tag(), tag()));
    }

    public JavaPairRDD<Long, V> vertices() {
        return pairs(vertices);
    }

    public JavaRDD<Edge<E>> edges() {
        return JavaRDD.fromRDD(edges, tag());
    }

    /** Each edge with the values of its two ends. */
    public JavaRDD<EdgeTriplet<V, E>> triplets() {
        return JavaRDD.fromRDD(graphX().triplets(), tag());
    }

    public long vertexCount() {
        return vertices.count();
    }

    public long edgeCount() {
        return edges.count();
    }

    /** Has every vertex, with 0 for one that has no such edge. */
    public JavaPairRDD<Long, Long> degrees(Direction direction) {
        Send<V, E, Long> one = edge -> {
            if (direction != Direction.IN) {
                edge.sendToSrc(1L);
            }
            if (direction != Direction.OUT) {
                edge.sendToDst(1L);
            }
        };
        return withValues(aggregateMessages(one, Long::sum, TripletFields.None), 0L)
                .vertices();
    }

    public <R> Graph<R, E> mapVertices(OfVertex<V, R> change) {
        Of2<Object, V, R> boxed = (id, value) -> change.apply((Long) id, value);
        return new Graph<>(vertices.mapValues(boxed, tag()), edges);
    }

    /** Changes each vertex by what {@code values} has for its id, or else by {@code missing}. */
    public <U, R> Graph<R, E> joinVertices(JavaPairRDD<Long, U> values, U missing, Join<V, U, R> change) {
        Of3<Object, V, Option<U>, R> boxed =
                (id, value, found) -> change.apply((Long) id, value, found.isDefined() ? found.get() : missing);
        return new Graph<>(vertices.leftJoin(byId(values), boxed, tag(), tag()), edges);
    }

    /** Gives each vertex what {@code values} has for its id, or else {@code missing}. */
    public <U> Graph<U, E> withValues(JavaPairRDD<Long, U> values, U missing) {
        return joinVertices(values, missing, (_, _, value) -> value);
    }

    public <R> Graph<V, R> mapEdges(Of<Edge<E>, R> change) {
        return new Graph<>(vertices, edges.mapValues(change, tag()));
    }

    /** Like {@link #mapEdges}, with the values of the two ends at hand. */
    public <R> Graph<V, R> mapTriplets(Of<EdgeTriplet<V, E>, R> change) {
        return new Graph<>(graphX().mapTriplets(change, tag()));
    }

    public Graph<V, E> reverse() {
        return new Graph<>(graphX().reverse());
    }

    /** Keeps the vertices that pass, and the edges between them that pass. */
    public Graph<V, E> subgraph(OfVertex<V, Boolean> keepVertex, Of<EdgeTriplet<V, E>, Boolean> keepEdge) {
        Of<EdgeTriplet<V, E>, Object> edge = keepEdge::apply;
        Of2<Object, V, Object> vertex = (id, value) -> keepVertex.apply((Long) id, value);
        return new Graph<>(graphX().subgraph(edge, vertex));
    }

    /** Keeps the vertices and edges that the other graph has too, with the values that they have here. */
    public <W, F> Graph<V, E> mask(Graph<W, F> other) {
        int partitions = edges.getNumPartitions();
        return new Graph<>(placedByEnds(partitions).mask(other.placedByEnds(partitions), tag(), tag()));
    }

    /** Makes one edge of those with the same source and the same destination. */
    public Graph<V, E> mergeParallelEdges(Merge<E> merge) {
        return new Graph<>(placedByEnds(edges.getNumPartitions()).groupEdges(merge));
    }

    /**
     * Sends messages along every edge, and merges those for each vertex. A vertex that gets none is left out. GraphX caches
     * the vertices for this.
     *
     * @param reads the ends whose values {@code send} reads; the others are not shipped to the edges
     */
    public <M> JavaPairRDD<Long, M> aggregateMessages(Send<V, E, M> send, Merge<M> merge, TripletFields reads) {
        Of<EdgeContext<V, E, M>, BoxedUnit> unit = edge -> {
            send.along(edge);
            return BoxedUnit.UNIT;
        };
        return pairs(graphX().aggregateMessages(unit, merge, reads, tag()));
    }

    /** Like {@link #aggregateMessages}, for messages that need not travel along an edge. Any to an unknown id is dropped. */
    public <M> JavaPairRDD<Long, M> deliver(JavaPairRDD<Long, M> messages, Merge<M> merge) {
        return pairs(vertices.aggregateUsingIndex(byId(messages), merge, tag()));
    }

    /** For every vertex, the id and value at the other end of each of its edges, in no order. */
    public JavaPairRDD<Long, List<Tuple2<Long, V>>> collectNeighbours(Direction direction) {
        Send<V, E, List<Tuple2<Long, V>>> introduce = edge -> {
            if (direction != Direction.IN) {
                edge.sendToSrc(new ArrayList<>(List.of(new Tuple2<>(edge.dstId(), edge.dstAttr()))));
            }
            if (direction != Direction.OUT) {
                edge.sendToDst(new ArrayList<>(List.of(new Tuple2<>(edge.srcId(), edge.srcAttr()))));
            }
        };
        // GraphX's own operator copies the list for each edge, which takes a celebrity's followers squared.
        Merge<List<Tuple2<Long, V>>> append = (list, more) -> {
            list.addAll(more);
            return list;
        };
        return withValues(aggregateMessages(introduce, append, TripletFields.All), new ArrayList<>())
                .vertices();
    }

    /** Keeps the graph once it is computed: in memory, and on disk where that is full. */
    public Graph<V, E> cache() {
        vertices.cache();
        edges.cache();
        return this;
    }

    /** Frees the vertices and the edges, also for other graphs that share them. */
    public void unpersist() {
        vertices.unpersist(false);
        edges.unpersist(false);
    }

    /**
     * Ends a round of a loop: computes the vertices of the next graph, cuts their lineage, and frees those of this one, which
     * must not be used again.
     */
    public <R> Graph<R, E> advanceTo(Graph<R, E> next) {
        Checkpoints.take(next.vertices.partitionsRDD());
        vertices.unpersist(false);
        return next;
    }

    private org.apache.spark.graphx.Graph<V, E> graphX() {
        return GraphImpl.fromExistingRDDs(vertices, edges, tag(), tag());
    }

    /** GraphX compares edges within a partition only, and gives wrong answers unless equal ends meet in one. */
    private org.apache.spark.graphx.Graph<V, E> placedByEnds(int partitions) {
        return graphX().partitionBy(PartitionStrategy.fromString("EdgePartition2D"), partitions);
    }

    @SuppressWarnings("unchecked") // Scala's Long is an Object to Java
    private static <T> RDD<Tuple2<Object, T>> byId(JavaPairRDD<Long, T> pairs) {
        return (RDD<Tuple2<Object, T>>) (RDD<?>) pairs.rdd();
    }

    @SuppressWarnings("unchecked")
    private static <T> JavaPairRDD<Long, T> pairs(VertexRDD<T> values) {
        return JavaPairRDD.fromRDD((RDD<Tuple2<Long, T>>) (RDD<?>) values, tag(), tag());
    }

    @SuppressWarnings("unchecked") // every value is held as an Object, as in Spark's own Java API
    private static <T> ClassTag<T> tag() {
        return (ClassTag<T>) ClassTag.AnyRef();
    }
}
