package dev.doorstep.cli;

/** Exit statuses. */
final class Exit {
  static final int DONE = 0;
  static final int FAIL_ON_MET = 1;
  static final int NOT_CONNECTED = 1;
  static final int WRONG_USE = 2;
  static final int COULD_NOT_WORK = 3;

  private Exit() {}
}
