package dev.doorstep.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;

/**
 * {@code sun.misc.Signal}, which JEP 260 keeps open because nothing replaces it. It is reached by
 * reflection, since javac's warning about it cannot be suppressed.
 */
final class Signals {
  private Signals() {}

  /**
   * Runs the action, on a thread of its own, for each signal of this name.
   *
   * @return the handler that it replaces; empty if the system or the JVM does not offer the signal
   */
  static Optional<Object> handle(String name, Runnable action) {
    try {
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(action);
      return replace(
          name,
          MethodHandleProxies.asInterfaceInstance(
              handlerType(), MethodHandles.dropArguments(run, 0, Object.class)));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  static void restore(String name, Object handler) {
    var _ = replace(name, handler);
  }

  private static Optional<Object> replace(String name, Object handler) {
    try {
      Class<?> type = Class.forName("sun.misc.Signal");
      Object signal = type.getConstructor(String.class).newInstance(name);
      return Optional.of(
          type.getMethod("handle", type, handlerType()).invoke(null, signal, handler));
    } catch (InvocationTargetException notOffered) {
      return Optional.empty();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  private static Class<?> handlerType() throws ClassNotFoundException {
    return Class.forName("sun.misc.SignalHandler");
  }
}
