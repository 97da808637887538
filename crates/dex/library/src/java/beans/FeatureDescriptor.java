package java.beans;

import java.util.HashMap;
import java.util.Map;

/** A named part of a bean, with attributes. */
public class FeatureDescriptor {
    private final Map<String, Object> values = new HashMap<>();
    private String name;

    public String getName() { return name; }
    public void setName(String name) { this.name = name; }
    public String getDisplayName() { return getName(); }
    public Object getValue(String attribute) { return values.get(attribute); }
    public void setValue(String attribute, Object value) { values.put(attribute, value); }
}
