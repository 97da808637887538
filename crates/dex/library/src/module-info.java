/** Naming the sources `java.base` lets javac compile them with none of the JDK's classes in view. */
module java.base {}
