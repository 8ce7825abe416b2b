// Dense, fixed-size and sparse linear algebra with Eigen.
#include "driver.h"
#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>
#include <Eigen/LU>
#include <Eigen/QR>
#include <Eigen/SparseCore>

using Eigen::MatrixXd;
using Eigen::VectorXd;

static const auto Entry = [] { return nextRandom() / 2147483648.0 - 1; };

template <typename Matrix> static void addMatrix(const Matrix &Values) {
  addBytes(Values.data(), Values.size() * sizeof *Values.data());
}

static void solveDense(int Size) {
  MatrixXd A = MatrixXd::NullaryExpr(Size, Size, Entry);
  VectorXd B = VectorXd::NullaryExpr(Size, Entry);
  VectorXd X = A.partialPivLu().solve(B);
  require((A * X - B).norm() < 1e-6, "LU residual");
  addMatrix(X);
  MatrixXd Gram = A.transpose() * A;
  Gram.diagonal().array() += 1;
  X = Gram.llt().solve(B);
  addMatrix(X);
  X = A.householderQr().solve(B);
  addMatrix(X);
  addMatrix(Eigen::SelfAdjointEigenSolver<MatrixXd>(Gram).eigenvalues());
}

static void chainTransforms(int Count) {
  Eigen::Quaterniond Turn = Eigen::Quaterniond::Identity();
  Eigen::Matrix4d Total = Eigen::Matrix4d::Zero();
  for (int Step = 0; Step < Count; ++Step) {
    Eigen::Vector4d Entries = Eigen::Vector4d::NullaryExpr(Entry);
    Turn = (Turn * Eigen::Quaterniond(Entries)).normalized();
    Eigen::Affine3d Move = Eigen::Translation3d(Entries.head<3>()) * Turn;
    Total += Move.matrix().inverse() * Move.matrix().transpose();
  }
  addMatrix(Total);
}

static void iterateSparse(int Size) {
  std::vector<Eigen::Triplet<double>> Entries;
  for (int Count = 0; Count < 8 * Size; ++Count)
    Entries.emplace_back(Count % Size, nextRandom() % Size, Entry());
  Eigen::SparseMatrix<double> A(Size, Size);
  A.setFromTriplets(Entries.begin(), Entries.end());
  VectorXd X = VectorXd::Ones(Size);
  for (int Step = 0; Step < 600; ++Step) {
    VectorXd Next = A * X;
    X = Next.normalized();
  }
  addMatrix(X);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  // The blocking, and so the rounding, must not depend on the host's caches.
  Eigen::setCpuCacheSizes(32 << 10, 256 << 10, 2 << 20);
  for (int Size = 2; Size < pick(230, 300); Size += pick(3, 17))
    solveDense(Size);
  chainTransforms(pick(600000, 350000));
  iterateSparse(pick(5000, 3000));
  return printChecksum();
}
