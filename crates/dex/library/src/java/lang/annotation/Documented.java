package java.lang.annotation;

/** Makes an annotation part of the documentation of what it marks. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.ANNOTATION_TYPE)
public @interface Documented {}
