.class public LOuroboros;
.super LOuroboros;
