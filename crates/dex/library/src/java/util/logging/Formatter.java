package java.util.logging;

import java.text.MessageFormat;
import java.util.ResourceBundle;

public abstract class Formatter {
    protected Formatter() {}

    public abstract String format(LogRecord record);

    public String getHead(Handler handler) {
        return "";
    }

    public String getTail(Handler handler) {
        return "";
    }

    public String formatMessage(LogRecord record) {
        String message = record.getMessage();
        if (message == null) return null;
        ResourceBundle bundle = record.getResourceBundle();
        if (bundle != null && bundle.containsKey(message)) message = bundle.getString(message);
        Object[] parameters = record.getParameters();
        if (parameters == null || parameters.length == 0 || !message.matches("(?s).*\\{\\d.*")) return message;
        try {
            return MessageFormat.format(message, parameters);
        } catch (IllegalArgumentException malformed) {
            return message;
        }
    }
}
