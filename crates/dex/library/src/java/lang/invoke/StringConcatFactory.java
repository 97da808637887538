package java.lang.invoke;

/** The bootstrap methods of string concatenations that a dexer did not expand. */
public final class StringConcatFactory {
    private StringConcatFactory() {}

    public static CallSite makeConcat(MethodHandles.Lookup lookup, String name, MethodType type)
            throws StringConcatException {
        return makeConcatWithConstants(lookup, name, type, "\1".repeat(type.parameterCount()));
    }

    public static CallSite makeConcatWithConstants(MethodHandles.Lookup lookup, String name, MethodType type,
            String recipe, Object... constants)
            throws StringConcatException {
        if (recipe.length() - recipe.replace("\1", "").length() != type.parameterCount()) {
            throw new StringConcatException("Mismatched number of concat arguments");
        }
        return new ConstantCallSite(new MethodHandle(type, arguments -> {
            StringBuilder text = new StringBuilder();
            for (int i = 0, argument = 0, constant = 0; i < recipe.length(); i++) {
                char c = recipe.charAt(i);
                text.append(c == 1 ? arguments[argument++] : c == 2 ? constants[constant++] : c);
            }
            return text.toString();
        }));
    }
}
