import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.stringtemplate.v4.NumberRenderer;
import org.stringtemplate.v4.ST;
import org.stringtemplate.v4.STGroup;
import org.stringtemplate.v4.STGroupString;
import org.stringtemplate.v4.StringRenderer;

/** Generates source code from a model with StringTemplate, whose own parser runs on ANTLR. */
public final class StringTemplate {
    private static final String TEMPLATES = String.join("\n",
            "zero ::= [\"int\":\"0\", \"double\":\"0.0\", default:\"null\"]", "file(types) ::= <<",
            "<types:type(); separator=\"\\n\\n\">", ">>", "type(t) ::= <<",
            "class <t.name; format=\"cap\"> { // <length(t.fields)> fields: <t.fields:{f|<f.name>}; wrap, anchor, separator=\", \">",
            "    <t.fields:field(); separator=\"\\n\">", "}", ">>",
            "field(f) ::= \"<if(f.shared)>static <endif><f.type> <f.name> = <zero.(f.type)>; // <f.weight; format=\\\"%,.2f\\\">\"",
            "");

    public static final class Field {
        public String name;
        public String type;
        private double weight;

        public double getWeight() {
            return weight;
        }

        public boolean isShared() {
            return weight > 7000;
        }
    }

    public static void main(String[] args) {
        Random random = new Random(2);
        List<Map<String, Object>> types = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            List<Field> fields = new ArrayList<>();
            for (int left = random.nextInt(12); left >= 0; left--) {
                Field field = new Field();
                field.name = "f" + Integer.toString(random.nextInt(1 << 20), 36);
                field.type = List.of("int", "double", "String").get(random.nextInt(3));
                field.weight = random.nextDouble() * 10_000;
                fields.add(field);
            }
            types.add(Map.of("name", "type" + i, "fields", fields));
        }
        STGroup group = new STGroupString(TEMPLATES);
        group.registerRenderer(String.class, new StringRenderer());
        group.registerRenderer(Number.class, new NumberRenderer());
        ST file = group.getInstanceOf("file").add("types", types);
        System.out.println(file.render(Locale.US, 72));
    }
}
