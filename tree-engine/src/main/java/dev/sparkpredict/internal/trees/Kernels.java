package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.ROWS;

import java.util.Optional;

/** Chooses an ensemble's kernel from an estimate of each one's nanoseconds for a row. */
final class Kernels {
  private static final double SETS_PER_VOTE = 4;
  private static final double WALK_START = 4;
  private static final double WALK_STEP = 1.3;
  private static final double WIDE_LEAF = 4;
  private static final double ROW_STEP = 6;
  private static final double NEVER = Double.POSITIVE_INFINITY;

  /** The kernels that a test or a benchmark can ask for by name. */
  enum Kind {
    ROW,
    TABLE,
    VOTE,
    WALK
  }

  private final Ensemble ensemble;
  private final RowSets rowSets;
  private final LeafSums leafSums;
  private final Optional<double[]> voteWeights;
  private final int crownExits;
  private final Leaves[] leaves;

  // Nanoseconds for a row. A kernel that cannot score the ensemble never finishes.
  private double row;
  private double table;
  private double vote;
  private double walk;
  private long splits;
  private long crownSplits;

  Kernels(Ensemble ensemble, RowSets rowSets) {
    this.ensemble = ensemble;
    this.rowSets = rowSets;
    this.voteWeights = VoteKernel.weights(ensemble);
    this.leaves = ensemble.trees.stream().map(t -> new Leaves(t, ensemble)).toArray(Leaves[]::new);
    double split = rowSets.nanosPerSplit() / ROWS;
    // Doubling a crown saves one step, and costs as many splits as it had.
    this.crownExits = Math.min(Span.MOST_IDS, 2 * Integer.highestOneBit((int) (WALK_STEP / split)));
    this.leafSums = rowSets.leafSums(ensemble);
    this.vote = voteWeights.isPresent() ? 0 : NEVER;
    this.walk = WalkKernel.fits(ensemble) ? 0 : NEVER;
    for (Tree tree : ensemble.trees) {
      int size = tree.unfoldedSize();
      int crown = Math.min(size, crownExits);
      double depth = tree.meanDepth();
      row += ROW_STEP * (1 + depth);
      boolean whole = tree.linearLeaves.length == 0 && size <= Crown.MOST_EXITS;
      table += whole ? size * split + leafSums.nanos(tree) : NEVER;
      vote += whole ? (size + SETS_PER_VOTE * Math.min(size, tree.width)) * split : NEVER;
      walk += crown * split + WALK_START + WALK_STEP * Trunk.stepsBelow(crown, size, depth);
      walk += tree.width > 1 ? WIDE_LEAF * tree.nonzeroValuesPerLeaf() : 0;
      splits += size;
      crownSplits += crown;
    }
  }

  /** The cheapest kernel for full blocks, which hands a few rows to the row kernel. */
  Kernel best() {
    double least = Math.min(Math.min(table, vote), walk);
    Kernel forFew = new RowKernel(ensemble, leaves);
    Kind kind = least == vote ? Kind.VOTE : least == table ? Kind.TABLE : Kind.WALK;
    Optional<Kernel> forMany = of(kind);
    if (forMany.isEmpty()) {
      return forFew;
    }
    long sets = (kind == Kind.WALK ? crownSplits : splits) + 40L * ensemble.readFeatures.length;
    double fixed = sets * rowSets.nanosPerSplit() + 30.0 * ensemble.trees.size();
    return new BySize(forFew, forMany.get(), (int) Math.min(ROWS, fixed / Math.max(row, 1)));
  }

  /** One kind of kernel, if it can score the ensemble. */
  Optional<Kernel> of(Kind kind) {
    return switch (kind) {
      case ROW -> Optional.of(new RowKernel(ensemble, leaves));
      case TABLE ->
          table == NEVER
              ? Optional.empty()
              : Optional.of(new TableKernel(ensemble, leafSums, rowSets));
      case VOTE ->
          vote == NEVER
              ? Optional.empty()
              : Optional.of(new VoteKernel(ensemble, voteWeights.orElseThrow(), rowSets));
      case WALK ->
          walk == NEVER
              ? Optional.empty()
              : Optional.of(new WalkKernel(ensemble, leaves, crownExits, rowSets));
    };
  }

  private record BySize(Kernel forFew, Kernel forMany, int few) implements Kernel {
    @Override
    public void score(Feature[] features, int rows, double[][] sums, Workspace work) {
      (rows <= few ? forFew : forMany).score(features, rows, sums, work);
    }

    @Override
    public int blockRows() {
      return forMany.blockRows();
    }
  }
}
